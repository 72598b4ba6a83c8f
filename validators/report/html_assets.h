/* The style sheet and the script that the HTML report carries inside it. */
#ifndef REPORT_HTML_ASSETS_H
#define REPORT_HTML_ASSETS_H

extern const char html_style[], html_script_helpers[], html_script[];

#endif
