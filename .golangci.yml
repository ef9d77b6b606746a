version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert]
  settings:
    misspell:
      ignore-rules: [behaviour]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: receiver-naming
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
