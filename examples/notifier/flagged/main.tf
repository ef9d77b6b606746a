resource "notifier" "pager" {
  name = "pager"
  kind = "sms"

  lifecycle {
    create_before_destroy = true
  }
}

resource "policy" "alerts" {
  notifiers = [notifier.pager.id]
}
