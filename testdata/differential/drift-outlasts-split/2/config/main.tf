resource "lab_thing" "a" {
  name  = "a"
  zones = ["a"]
}

resource "lab_thing" "b" {
  depends_on = [lab_thing.a]
  lifecycle {
    create_before_destroy = true
  }
}
