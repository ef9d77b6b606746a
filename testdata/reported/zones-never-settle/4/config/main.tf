resource "lab_thing" "database" {
  zones = ["a", "b"]
  lifecycle { ignore_changes = [zones] }
}
