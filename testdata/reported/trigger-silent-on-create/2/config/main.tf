removed {
  from = lab_thing.board
  lifecycle { destroy = false }
}
resource "lab_thing" "firmware" {}
