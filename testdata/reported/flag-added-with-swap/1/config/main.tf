resource "lab_thing" "old_key" {}
resource "lab_thing" "signer" { inside = [lab_thing.old_key.id] }
