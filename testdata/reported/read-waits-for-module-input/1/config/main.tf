resource "lab_thing" "a" {
  note = "1"
}
module "m" {
  source = "./m"
  v      = lab_thing.a.id
}
