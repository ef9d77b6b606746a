module "store" {
  source = "./store"
  keys   = ["hot", "cold"]
  label  = "b"
}
