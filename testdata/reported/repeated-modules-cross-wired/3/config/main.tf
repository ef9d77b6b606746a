module "left" {
  source = "./half"
  count  = 1
  peer   = module.right[0].end
}
module "right" {
  source = "./half"
  count  = 1
  peer   = module.left[0].end
}
