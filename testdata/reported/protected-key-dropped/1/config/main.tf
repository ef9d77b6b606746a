module "store" {
  source = "./store"
  keys   = ["hot", "cold"]
  label  = "a"
}
