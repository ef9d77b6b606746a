resource "aws_elasticache_parameter_group" "tuned" {
  name   = "sessions-tuned"
  family = "redis7"
}

resource "aws_elasticache_cluster" "sessions" {
  cluster_id           = "sessions"
  engine               = "redis"
  node_type            = "cache.t4g.micro"
  num_cache_nodes      = 1
  parameter_group_name = aws_elasticache_parameter_group.tuned.name
}
