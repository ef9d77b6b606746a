resource "lab_thing" "a" {
  note = "1"
}

module "m" {
  source = "./m"
  id     = lab_thing.a.id
}

resource "lab_thing" "c" {
  note       = "1"
  depends_on = [module.m]
}
