resource "lab_thing" "new_key" {}
resource "lab_thing" "signer" {
  inside = [lab_thing.new_key.id]
  lifecycle { create_before_destroy = true }
}
