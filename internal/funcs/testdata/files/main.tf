resource "terraform_data" "new" {}

locals {
  unknown  = terraform_data.new.id
  anything = terraform_data.new.output
  template = "Hi, $${name}!"
}

terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
