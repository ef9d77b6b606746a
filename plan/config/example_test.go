package config_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

func ExampleParse() {
	c, err := config.Parse(`
resource "aws_instance" "web" {
  lifecycle { create_before_destroy = true }
}`)
	if err != nil {
		log.Fatal(err)
	}
	web := c.Root.Blocks[0]
	fmt.Println(web.Resource(), web.Lifecycle.CreateBeforeDestroy)
	// Output: aws_instance.web true
}

func ExampleParse_error() {
	_, err := config.Parse(`output "ip" {}`)
	if e, ok := errors.AsType[*plan.SourceError](err); ok {
		fmt.Println(e.Text())
	}
	// Output:
	// Error: Missing required argument
	//
	//   on main.tf line 1:
	//    1: output "ip" {}
	//
	// The argument "value" is required, but no definition was found.
}

func ExampleVariables() {
	c, err := config.Parse(`variable "region" {}`)
	if err != nil {
		log.Fatal(err)
	}
	values, err := config.Variables(c, nil, "", []string{"TF_VAR_region=us"}, config.Var("region=eu"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values["region"].AsString())
	// Output: eu
}
