resource "lab_thing" "a" {
  count = 2
  note  = "1"
  provisioner "local-exec" {
    command     = "true"
    environment = { LEADER = lab_thing.a[0].note }
  }
}
