package planfile_test

import (
	"fmt"

	"github.com/applyorder/applyorder/plan/planfile"
)

func ExampleOpen() {
	p, err := planfile.Open("testdata/terraform.tfplan")
	if err != nil {
		panic(err)
	}
	for _, c := range p.Changes {
		fmt.Println(c.Address, c.Action, c.ReplacePaths)
	}
	// Output:
	// module.m.terraform_data.m no-op []
	// terraform_data.a create then delete [triggers_replace]
	// terraform_data.b update []
	// terraform_data.c no-op []
}
