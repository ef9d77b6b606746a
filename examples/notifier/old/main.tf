resource "notifier" "pager" {
  name = "pager"
  kind = "sms"
}

resource "policy" "alerts" {
  notifiers = [notifier.pager.id]
}
