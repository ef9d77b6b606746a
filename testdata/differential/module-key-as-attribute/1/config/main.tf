module "m" {
  source   = "./m"
  for_each = toset(["east"])
}

resource "lab_thing" "c" {
  note = module.m.east.id
}
