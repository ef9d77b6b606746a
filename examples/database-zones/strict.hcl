# A provider that replaces the cluster for any difference in these, also between "" and no value.
resource "aws_rds_cluster" {
  replace_on = ["availability_zones", "snapshot_identifier"]
}
