module "m" {
  source = "./m"
}

resource "lab_thing" "b" {
  depends_on = [module.m]
}
