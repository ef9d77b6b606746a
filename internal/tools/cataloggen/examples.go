package main

// examples are values for types whose provider checks more than its complaints reveal. They are
// set in every probe of the block that they are in.
var examples = map[string]samples{
	"aws_lb_listener":       forwarding("default_action"),
	"aws_alb_listener":      forwarding("default_action"),
	"aws_lb_listener_rule":  forwarding("action"),
	"aws_alb_listener_rule": forwarding("action"),
	"aws_lb_target_group":   targetGroup,
	"aws_alb_target_group":  targetGroup,
}

var targetGroup = samples{"port": {80, 8080}, "protocol": {"HTTP", "HTTPS"}, "vpc_id": {"vpc-probea", "vpc-probeb"}}

func forwarding(action string) samples {
	const group = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/probe/"
	return samples{action + ".type": {"forward", "redirect"}, action + ".target_group_arn": {group + "a", group + "b"}}
}
