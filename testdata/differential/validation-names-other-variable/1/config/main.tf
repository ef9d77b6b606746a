resource "lab_thing" "a" {}

module "m" {
  source = "./m"
  w      = lab_thing.a.id
}
