resource "lab_thing" "a" {
  lifecycle {
    create_before_destroy = true
  }
}

module "m" {
  source     = "./m"
  count      = 1
  depends_on = [lab_thing.a]
}
