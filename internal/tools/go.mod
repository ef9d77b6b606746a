module github.com/applyorder/applyorder/internal/tools

go 1.26.0

replace github.com/applyorder/applyorder => ../..
