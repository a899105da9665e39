;;;; The small functions that ACT-R leaves in a user's Lisp, and that experiments have come to use.

(in-package :cogspan)

(export '(permute-list while push-last aif awhen it flatten hash-table-keys ms->seconds seconds->ms
          log-coerced exp-coerced expt-coerced new-symbol new-symbol-fct process-events string->name
          string->name-recursive decode-string decode-string-names encode-string encode-string-names
          linear-update-utility mp-running? spec-slot-op spec-slot-name spec-slot-value
          fast-chunk-slot-value-fct))

(defun permute-list (items)
  "The draws are ACT-R's. The items stay in Lisp, so they are the very same objects."
  (let ((all (coerce (if (consp items) items '()) 'simple-vector)))
    (mapcar (lambda (place) (svref all place))
            (evaluate 'permute-list
                      (list (loop for item across all
                                  collect (loop for place from 0
                                                when (eql (svref all place) item) return place)))))))

(defmacro while (test &body body)
  `(do () ((not ,test)) ,@body))

(define-modify-macro nconcf (&rest lists) nconc)

(defmacro push-last (item place)
  `(nconcf ,place (list ,item)))

(defmacro aif (test then &optional else)
  `(let ((it ,test)) (if it ,then ,else)))

(defmacro awhen (test &body body)
  `(aif ,test (progn ,@body)))

(defun flatten (tree)
  (loop for item in tree
        if (listp item) append (flatten item) else collect item))

(defun hash-table-keys (table)
  (nreverse (loop for key being the hash-keys of table collect key)))

(defun ms->seconds (milliseconds) (/ milliseconds 1000.0))
(defun seconds->ms (seconds) (round (* seconds 1000)))
(defun log-coerced (&rest arguments) (apply #'log arguments))
(defun exp-coerced (power) (exp power))
(defun expt-coerced (base power) (expt base power))

(defun new-symbol-fct (&optional (stem "CHUNK"))
  (gentemp (format nil "~:@(~a~)-" stem)))

(defmacro new-symbol (&optional (stem "CHUNK"))
  `(new-symbol-fct ',stem))

(defun process-events ()
  (sb-thread:thread-yield))

(defun mp-running? ()
  (act-r-running-p))

(defun linear-update-utility (alpha production reward)
  (let ((utility (caar (no-output (spp-fct (list production :u))))))
    (caar (spp-fct (list production :u (+ utility (* alpha (- reward utility))))))))

(defun fast-chunk-slot-value-fct (chunk slot)
  (chunk-slot-value-fct chunk slot))

(defun spec-slot-op (test) (first test))
(defun spec-slot-name (test) (second test))
(defun spec-slot-value (test) (third test))

;;; Other programs have only strings, so theirs stand for names, and those with quotes within for strings.

(defun map-atoms (function tree)
  (if (listp tree)
      (mapcar (lambda (item) (map-atoms function item)) tree)
      (funcall function tree)))

(defun string->name (text)
  (if (stringp text) (token-value (string-upcase text)) text))

(defun decode-string (text)
  (if (and (stringp text) (> (length text) 1) (char= #\' (char text 0) (char text (1- (length text)))))
      (subseq text 1 (1- (length text)))
      (string->name text)))

(defun encode-string (text)
  (if (stringp text) (format nil "'~a'" text) text))

(defun string->name-recursive (tree) (map-atoms #'string->name tree))
(defun decode-string-names (tree) (map-atoms #'decode-string tree))
(defun encode-string-names (tree) (map-atoms #'encode-string tree))

;;; ACT-R brings Bordeaux Threads, whose locks some models use.

(unless (find-package :bt)
  (let ((package (make-package :bt :use '())))
    (flet ((offer (name) (let ((symbol (intern name package))) (export symbol package) symbol)))
      (dolist (name '("MAKE-LOCK" "MAKE-RECURSIVE-LOCK"))
        (setf (fdefinition (offer name)) (lambda (&optional name) (sb-thread:make-mutex :name name))))
      (dolist (name '("WITH-LOCK-HELD" "WITH-RECURSIVE-LOCK-HELD"))
        (setf (macro-function (offer name)) (macro-function 'sb-thread:with-recursive-lock))))))
