/* cogspan's C interface to ACT-R's commands. Values cross it as Lisp prints them: 3, 0.5, NAME, |odd name|,
 * "string", NIL and (A LIST), with one space between items. Every text that is returned, either way, comes
 * from malloc, and its receiver frees it. docs/look-up/commands.md has an example. */
#ifndef COGSPAN_H
#define COGSPAN_H

#ifdef __cplusplus
extern "C" {
#endif

struct cogspan_session;

/* Gets one of (CALL function argument...), (HAS name), (PRINT "channel" "text") and (POLL). It returns a
 * value, which matters for the first two, or null to make the command in hand fail. It must not unwind. */
/* NOLINTNEXTLINE(modernize-use-using) */
typedef char* (*cogspan_callback)(const char* request);

/* Null if there is not enough memory. Any thread may use the session. */
struct cogspan_session* cogspan_open(cogspan_callback callback);
void cogspan_close(struct cogspan_session* session);

/* Carries out (NAME argument...), or ("name" argument...) if strings stand for names, as they do in Python.
 * Returns (T result), or (NIL "message"). */
char* cogspan_evaluate(struct cogspan_session* session, const char* call);

/* Returns (("name" macro has-many-values) ...) for every command. A macro has a twin, NAME-FCT, which takes
 * the arguments after the first `macro` as one list or, if `macro` is T, takes them all as they are. */
char* cogspan_commands(void);

#ifdef __cplusplus
}
#endif

#endif
