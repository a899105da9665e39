;;;; Evaluates sequences of commands, in ACT-R or in cogspan's Lisp client, and prints what each one gives.

(defvar *notes* '() "What hooks, monitors and scheduled functions have seen.")
(defvar *events* '())
(defvar *items* '())
(defvar *window* nil)

(defun note (&rest things)
  (push (cons (mp-time-ms) things) *notes*)
  nil)

(defun take-notes ()
  (reverse (shiftf *notes* '())))

;;; The two number their events and items differently, so only whether there is one is shown.

(defun keep-event (id)
  (and id (push id *events*) t))

(defun keep-item (handle)
  (and handle (push handle *items*) t))

(defmacro ran (form)
  `(multiple-value-bind (seconds events break) ,form
     (declare (ignore events))
     (list seconds (and break t) (take-notes))))

(defun sorted (items)
  (sort (copy-list items) #'string< :key #'prin1-to-string))

(defun contents (chunk)
  (when (chunk-p-fct chunk)
    (sorted (mapcar (lambda (slot) (list slot (chunk-slot-value-fct chunk slot)))
                    (chunk-filled-slots-list-fct chunk)))))

(defun run-sequences (path)
  (add-act-r-command "note" 'note)
  (add-act-r-command "note-key" 'note)
  (monitor-act-r-command "output-key" "note-key")
  (with-open-file (forms path)
    (loop with *print-pretty* = nil
          for form = (read forms nil)
          while form
          do (let ((value (handler-case (let ((sb-ext:*evaluator-mode* :interpret)) (eval form))
                            (error (fault) (list 'error (remove #\Newline (princ-to-string fault)))))))
               (format t "~&@@ ~s~%" value)))))
