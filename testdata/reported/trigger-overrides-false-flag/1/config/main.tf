resource "lab_thing" "machine" {
  name       = "ledger"
  generation = "1"
  lifecycle { create_before_destroy = false }
}
resource "lab_thing" "watcher" {
  lifecycle {
    create_before_destroy = true
    replace_triggered_by  = [lab_thing.machine.id]
  }
}
