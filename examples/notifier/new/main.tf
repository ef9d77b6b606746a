resource "policy" "alerts" {
  notifiers = []
}
