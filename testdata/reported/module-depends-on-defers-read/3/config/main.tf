module "first" {
  source = "./unit"
  motd   = "c"
}
module "second" {
  source = "./unit"
  motd   = "same"
  after  = module.first.banner
}
