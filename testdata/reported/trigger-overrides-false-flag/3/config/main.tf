resource "lab_thing" "machine" {
  name       = "ledger"
  generation = "2"
  lifecycle { create_before_destroy = false }
}
resource "lab_thing" "watcher" {
  lifecycle { replace_triggered_by = [lab_thing.machine.id] }
}
