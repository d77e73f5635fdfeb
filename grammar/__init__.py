"""The Lark grammars, installed as robotslint.grammar."""
