resource "lab_thing" "b" {}

module "i" {
  source = "./i"
}
