resource "notifier" {
  replace_on = ["name", "kind"]
  unique     = ["name"]
}

resource "policy" {
  holds = ["notifiers"]
}
