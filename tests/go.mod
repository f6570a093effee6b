module github.com/parlor/parlor/tests

go 1.26.8

require github.com/parlor/parlor v0.0.0

require (
	github.com/chromedp/cdproto v0.160.1 // indirect
	github.com/chromedp/chromedp v0.24.0 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
)

replace github.com/parlor/parlor => ../
