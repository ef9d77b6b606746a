package fix

import (
	"context"

	"github.com/applyorder/applyorder/simulate"
)

// Search looks for fixes.
func Search(context.Context, *simulate.Result) (*Fixes, error) { return nil, nil }
