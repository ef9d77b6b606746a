module "m" {
  source = "./m"
}

resource "lab_thing" "b" {
  note       = "1"
  depends_on = [module.m]
}
