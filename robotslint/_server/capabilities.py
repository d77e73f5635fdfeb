"""What the client has declared. Nothing else may be sent to it."""

from typing import Any, NamedTuple

from lsprotocol import types


class Capabilities(NamedTuple):
    markdown: bool
    action_literals: bool
    preferred_actions: bool
    apply_edit: bool
    related_information: bool
    diagnostic_versions: bool
    nested_symbols: bool
    file_watching: bool

    @classmethod
    def of(cls, client: types.ClientCapabilities) -> "Capabilities":
        def get(name: str) -> Any:
            found: object = client
            for part in name.split("."):
                found = getattr(found, part, None)
            return found

        def has(name: str) -> bool:
            return bool(get(name))

        # In the client's order of preference.
        formats = get("text_document.hover.content_format") or []
        return cls(
            markdown=list(formats[:1]) == [types.MarkupKind.Markdown],
            action_literals=has("text_document.code_action.code_action_literal_support"),
            preferred_actions=has("text_document.code_action.is_preferred_support"),
            apply_edit=has("workspace.apply_edit"),
            related_information=has("text_document.publish_diagnostics.related_information"),
            diagnostic_versions=has("text_document.publish_diagnostics.version_support"),
            nested_symbols=has(
                "text_document.document_symbol.hierarchical_document_symbol_support"
            ),
            file_watching=has("workspace.did_change_watched_files.dynamic_registration"),
        )
