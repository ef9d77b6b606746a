resource "notifier" "pager" {
  name = "pager"
  kind = "voice"
}

resource "policy" "alerts" {
  notifiers = [notifier.pager.id]
}
