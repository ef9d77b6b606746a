resource "lab_thing" "a" {
  note = "2"
}
resource "lab_thing" "u" {}
resource "lab_thing" "viaRes" {
  depends_on = [lab_thing.a]
}
resource "lab_thing" "viaRef" {
  note = lab_thing.a.id
}
module "src" {
  source = "./src"
  v      = "2"
}
resource "lab_thing" "viaMod" {
  depends_on = [module.src]
}
module "A" {
  source     = "./d"
  depends_on = [lab_thing.viaRes]
}
module "B" {
  source     = "./d"
  depends_on = [lab_thing.viaMod]
}
module "C" {
  source     = "./d"
  depends_on = [lab_thing.u]
  v          = lab_thing.a.id
}
module "E" {
  source     = "./d"
  depends_on = [lab_thing.viaRef]
}
module "F" {
  source = "./d"
  count  = lab_thing.a.note == "" ? 0 : 1
}
data "lab_lookup" "direct" {
  depends_on = [lab_thing.viaMod]
}
data "lab_lookup" "direct2" {
  depends_on = [lab_thing.viaRes]
}
