module "left" {
  source   = "./half"
  for_each = toset(["one"])
  peer     = module.right[each.key].end
}
module "right" {
  source   = "./half"
  for_each = toset(["one"])
  peer     = module.left[each.key].end
}
