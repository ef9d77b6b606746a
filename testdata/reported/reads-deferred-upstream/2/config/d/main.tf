variable "v" { default = "" }
data "lab_lookup" "d" {}
