resource "notifier" "pager" {
  name = "pager"
  kind = "voice"

  lifecycle {
    create_before_destroy = true
  }
}

resource "policy" "alerts" {
  notifiers = [notifier.pager.id]
}
