module github.com/parlor/parlor/examples

go 1.26.8

require github.com/parlor/parlor v0.0.0

replace github.com/parlor/parlor => ../
