resource "lab_thing" "a" {
  count = 4
  note  = "1"
  provisioner "local-exec" {
    command     = "true"
    environment = { LEADER = lab_thing.a[0].note }
  }
}
