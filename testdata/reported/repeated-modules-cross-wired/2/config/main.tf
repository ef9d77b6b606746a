module "left" {
  source = "./half"
  peer   = module.right.end
}
module "right" {
  source = "./half"
  peer   = module.left.end
}
