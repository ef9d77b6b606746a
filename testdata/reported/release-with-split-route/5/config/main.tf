resource "lab_thing" "api" {}
resource "lab_thing" "browse" { inside = [lab_thing.api.id] }
resource "lab_thing" "browse_handler" { inside = [lab_thing.browse.id] }
resource "lab_thing" "buy" { inside = [lab_thing.api.id] }
resource "lab_thing" "buy_handler" { inside = [lab_thing.buy.id] }
resource "lab_thing" "release" {
  inside     = [lab_thing.api.id]
  generation = "browse+buy"
  depends_on = [lab_thing.browse_handler, lab_thing.buy_handler]
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "live" { uses = [lab_thing.release.id] }
