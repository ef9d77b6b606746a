resource "lab_thing" "a" {
  note = "3"
}
module "m" {
  source = "./m"
  v      = lab_thing.a.id
}
