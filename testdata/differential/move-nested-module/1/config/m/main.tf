resource "lab_thing" "a" {}

module "i" {
  source = "./i"
}
