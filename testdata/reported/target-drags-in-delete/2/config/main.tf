resource "lab_thing" "lane" { for_each = toset(["fast"]) }
resource "lab_thing" "switch" { uses = [for k in ["fast"] : lab_thing.lane[k].id] }
