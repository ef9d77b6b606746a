resource "lab_thing" "a" {
  note = "2"
}
module "m" {
  source = "./m"
  v      = lab_thing.a.id
}
data "lab_lookup" "d" {
  depends_on = [module.m]
}
