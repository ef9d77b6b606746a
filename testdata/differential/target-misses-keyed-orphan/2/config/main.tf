resource "lab_thing" "a" {}

module "m" {
  source     = "./m"
  count      = 1
  depends_on = [lab_thing.a]
}
