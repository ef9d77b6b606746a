package catalog_test

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/applyorder/applyorder/plan/catalog"
)

func ExampleBuiltin() {
	group, _ := catalog.Builtin().Behavior("aws_security_group")
	fmt.Println("a new description replaces it:", slices.Contains(group.ReplaceOn, "description"))
	fmt.Println(group.Unique, "is unique within", group.UniqueWithin)
	// Output:
	// a new description replaces it: true
	// [name] is unique within [vpc_id region]
}

func ExampleFromSchemaJSON() {
	file, err := os.Open("testdata/schemas.json") // terraform providers schema -json > schemas.json
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	behaviors, err := catalog.FromSchemaJSON(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(behaviors["acme_server"].Blocks)
	// Output: [disk disk.backup timeouts]
}
