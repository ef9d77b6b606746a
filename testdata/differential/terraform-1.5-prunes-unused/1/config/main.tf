resource "lab_thing" "a" {}

module "m" {
  source     = "./m"
  unused     = lab_thing.a.id
  depends_on = [lab_thing.a]
}

resource "lab_thing" "b" {
  depends_on = [module.m]
}
