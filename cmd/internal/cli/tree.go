package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// completionExamples load each shell's completions into the running shell.
var completionExamples = map[string]string{
	"bash":       "source <(%s)",
	"zsh":        "source <(%s)",
	"fish":       "%s | source",
	"powershell": "%s | Out-String | Invoke-Expression",
}

// complete gives a tree of commands what all of Parlor's have.
func complete(root *cobra.Command) {
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	addVersion(root)
	root.InitDefaultCompletionCmd()
	for shell, example := range completionExamples {
		if cmd, _, err := root.Find([]string{"completion", shell}); err == nil && cmd.Name() == shell {
			cmd.Example = "  " + fmt.Sprintf(example, cmd.CommandPath())
		}
	}
	completeGroups(root)
}

// completeGroups mends the commands that only hold others. Each shows its members' first examples,
// and refuses a misspelt member, where cobra would print help and succeed.
func completeGroups(cmd *cobra.Command) {
	var examples []string
	for _, member := range cmd.Commands() {
		completeGroups(member)
		if first, _, _ := strings.Cut(member.Example, "\n"); first != "" {
			examples = append(examples, first)
		}
	}
	if cmd.Runnable() {
		return
	}
	if cmd.Example == "" {
		cmd.Example = strings.Join(examples, "\n")
	}
	if cmd.HasParent() {
		cmd.Args = knownMember
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
}

func knownMember(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, member := range group.Commands() {
		names = append(names, member.Name())
	}
	return fmt.Errorf("%q has no command %q; it has %s", group.CommandPath(), args[0], strings.Join(names, ", "))
}
