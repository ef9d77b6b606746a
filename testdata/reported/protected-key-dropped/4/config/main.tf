module "store" {
  source = "./store"
  keys   = ["hot"]
  label  = "b"
}
