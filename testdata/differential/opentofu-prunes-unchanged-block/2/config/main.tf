resource "lab_thing" "a" {
  note = "2"
}

module "m" {
  source = "./m"
  id     = lab_thing.a.id
}

resource "lab_thing" "c" {
  note       = "2"
  depends_on = [module.m]
}
