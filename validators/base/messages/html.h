/* What is said of HTML in a table's text. */
#ifndef MESSAGES_HTML_H
#define MESSAGES_HTML_H

#include "validators/base/message.h"

MESSAGE(html_remove_or_allow, 1, "remove it, or declare the field as: html allow \"{name}\"");
MESSAGE(html_no_semicolon, 1, "{entity} lacks its semicolon");
MESSAGE(html_unprintable, 1, "{entity} is not a printable character");
MESSAGE(html_unknown_entity, 1, "{entity} is not a known entity");
MESSAGE(html_write_character, 0, "write the character itself, or &amp; for an ampersand");
MESSAGE(html_runs_code, 2, "the {attribute} of <{name}> can run code");
MESSAGE(html_no_code_links, 0, "javascript:, vbscript: and data: links are never allowed");
MESSAGE(html_attribute_refused, 2, "the attribute {attribute} of <{name}> is not allowed");
MESSAGE(html_attribute_twice, 2, "<{name}> has the attribute {attribute} twice");
MESSAGE(html_tag_cut_off, 1, "the tag <{name}> is cut off before its >");
MESSAGE(html_open_quote, 1, "the tag <{name}> has a quote that is never closed");
MESSAGE(html_bad_attribute, 1, "the tag <{name}> has a malformed attribute");
MESSAGE(html_if_no_tag, 0, "if this is no tag, write &lt; for the <");
MESSAGE(html_element_refused, 1, "<{name}> is not allowed");
MESSAGE(html_unknown_element, 1, "<{name}> is not an HTML element");
MESSAGE(html_escape_or_allow, 1, "write &lt; for a plain <, or declare the field as: html allow \"{name}\"");
MESSAGE(html_not_self_closing, 1, "<{name}/> does not close itself");
MESSAGE(html_its_end_tag, 1, "its end tag is </{name}>");
MESSAGE(html_end_tag_only_name, 1, "the end tag </{name}> may hold only its name");
MESSAGE(html_no_markup, 1, "{text} is neither a tag nor a comment");
MESSAGE(html_write_lt, 0, "write &lt; for a plain <");
MESSAGE(html_open_comment, 0, "the comment lacks its -->");
MESSAGE(html_too_deep, 1, "HTML elements nest more than {limit} deep");
MESSAGE(html_needs_parent, 2, "<{name}> can only stand in a <{parent}>");
MESSAGE(html_outside_cells, 1, "{text} stands in a table, but in none of its cells");
MESSAGE(html_moved_above, 0, "a browser would move it above the table; put it in a <td>");
MESSAGE(html_cannot_nest, 2, "<{name}> cannot stand in <{outer}>");
MESSAGE(html_opens_here, 1, "<{name}> opens here");
MESSAGE(html_still_open, 2, "{tag} comes while <{name}> is still open");
MESSAGE(html_move_end_tag, 2, "move </{name}> before {tag}");
MESSAGE(html_void_end, 1, "</{name}> ends an element that has no end tag");
MESSAGE(html_write_alone, 1, "write <{name}> alone");
MESSAGE(html_nothing_to_close, 1, "</{name}> has no <{name}> to close");
MESSAGE(html_paragraph_ended, 0, "a paragraph cannot hold a block, so it ended here");
MESSAGE(html_open_element, 1, "the open element is <{name}>");
MESSAGE(html_never_closed, 1, "<{name}> is never closed");
MESSAGE(html_add_end_tag, 1, "add </{name}>");
MESSAGE(html_outer_ends, 0, "the element around it ends here");

#endif
